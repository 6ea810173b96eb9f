"""Asking a language model: the types that stages use, and the client behind them."""
