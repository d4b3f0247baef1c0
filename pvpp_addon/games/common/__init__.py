"""What a rule set must supply, and the parts that it may build on. Start at `rule_set.py`."""
