"""What the citing paper itself is: its title, authors, year and DOI."""
