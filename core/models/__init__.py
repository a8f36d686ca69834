"""The chat client, the embedders and the prompts."""
