"""Our own labels: choosing references for them, their markup, and storing them as offsets."""
