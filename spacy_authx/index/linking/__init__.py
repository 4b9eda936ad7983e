"""Works to the records of a catalogue, and persons to those of the GND."""
