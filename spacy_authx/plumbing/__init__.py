"""What any program needs: files, text, hashes, locks. Nothing here knows of references."""
