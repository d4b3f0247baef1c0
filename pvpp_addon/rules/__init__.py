"""Internal. What every rule set shares: legal placement, dropping and settling."""
