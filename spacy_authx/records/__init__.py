"""What comes out, what is learned from, and how both are saved."""
