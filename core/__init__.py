"""All of Yomitoki's logic. Nothing here imports Streamlit."""
