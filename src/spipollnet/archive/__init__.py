"""One zip of what can be published. Nothing goes in that is not on a list."""
