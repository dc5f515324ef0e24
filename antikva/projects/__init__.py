"""People, roles, invitations and project settings."""
