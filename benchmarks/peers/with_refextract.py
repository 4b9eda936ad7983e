"""with_refextract.py OUT PDF...: the references that refextract finds. It does not split names."""

import json
import sys
from pathlib import Path

from refextract import extract_references_from_file

with Path(sys.argv[1]).open("w", encoding="utf-8") as out:
    for pdf in sys.argv[2:]:
        texts = dict.fromkeys(found["raw_ref"][0] for found in extract_references_from_file(pdf))
        print(
            json.dumps({"source": pdf, "references": [{"text": text} for text in texts]}), file=out
        )
