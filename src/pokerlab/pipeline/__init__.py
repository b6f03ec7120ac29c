"""What the workflow needs besides rules: config, recipes, the step runner and run records."""
