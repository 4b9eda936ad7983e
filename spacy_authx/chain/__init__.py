"""Linear chains over arrays. Nothing here knows of documents."""
