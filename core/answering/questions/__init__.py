"""Understanding a question: what it asks for, and whom a follow-up means."""
