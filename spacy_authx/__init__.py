"""Find the references in research papers, and say who wrote them."""
