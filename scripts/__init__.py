"""What retraining and the project's workflows need, and users of the package do not."""
