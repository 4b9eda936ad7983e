"""What a DOI looks like, in a reference or in a catalogue."""

import re

DOI = re.compile(r"10\.\d{4,9}(?:\.\d+)*/\S+")
