"""Each provider's chat model from LangChain, set up for one request. A module is imported only when it is used."""
