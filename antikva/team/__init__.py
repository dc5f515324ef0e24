"""Who works on what, and a text's way through proofreading, review and approval."""
