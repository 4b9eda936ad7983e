"""Tell a title's translation from its subtitle, by their small words."""

_SMALL_WORDS = {
    "en": "the of and for on to with from between at by what how is are its that",
    "de": """der die das und von zur zum für im ein eine einer eines mit bei auf zwischen aus am
        über des den dem als""",
    "fr": "le la les de des du et pour dans une sur au aux en que",
    "es": "el la los las de y del con una en que para",
    "pt": "do da dos de em na e ao com uma que para",
    "it": "il la le di del della nel per con una e",
}
_BY_LANGUAGE = {language: frozenset(words.split()) for language, words in _SMALL_WORDS.items()}


def differ_in_language(one: str, other: str) -> bool:
    first, second = _languages_of(one), _languages_of(other)
    return bool(first and second) and first.isdisjoint(second)


def _languages_of(text: str) -> set[str]:
    """Those that fit best."""
    words = set(text.lower().split())
    counts = {language: len(words & own) for language, own in _BY_LANGUAGE.items()}
    most = max(counts.values())
    return {language for language, count in counts.items() if count == most > 0}
