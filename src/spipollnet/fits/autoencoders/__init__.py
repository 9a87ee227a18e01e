"""The graph auto-encoders. Those that train need torch; their fits, in `*_fit`, do not."""
