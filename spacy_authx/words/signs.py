"""Signs of punctuation, as bits. The gap between two tokens has a set of them."""

SPACE, STOP, COMMA, COLON, SEMICOLON, QUOTE, APOSTROPHE = (1 << n for n in range(7))
OPEN, CLOSE, SLASH, HYPHEN, DASH, QUESTION, SYMBOL = (1 << n for n in range(7, 14))
SIGNS_RANGE = 1 << 16  # above every set of them

SPELLINGS = {
    STOP: ".。．", COMMA: ",，、", COLON: ":：", SEMICOLON: ";；", QUOTE: '"“”„‟«»‹›‘‚「」《》',
    APOSTROPHE: "'’`´", OPEN: "([{（", CLOSE: ")]}）", SLASH: "/&|", HYPHEN: "-‐‑",
    DASH: "–—―‒−_", QUESTION: "?!",
}  # fmt: skip
