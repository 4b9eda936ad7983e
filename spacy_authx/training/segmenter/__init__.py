"""Label a document's lines, and fit the segmenter's stages to them."""
