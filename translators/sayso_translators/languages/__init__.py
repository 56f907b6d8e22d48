"""The languages that come with Sayso."""
