"""Results as text, JSON or CI annotations. Nothing here prints."""
