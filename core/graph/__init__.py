"""Facts about a book, and the graph that they fold into."""

# Batches of facts apply in the order of their keys, so corrections come last.
RULE_BATCH = "0-quick"
MODEL_BATCH = "1-model-"
USER_BATCH = "2-user-"
