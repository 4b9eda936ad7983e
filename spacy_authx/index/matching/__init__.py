"""What works and persons share: from words to pairs, to odds, to clusters."""
