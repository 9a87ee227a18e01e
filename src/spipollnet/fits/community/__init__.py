"""The community model: a hierarchical logistic regression of all insects (docs/community.md)."""
