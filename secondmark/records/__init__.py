"""What everything else passes around. Nothing is loaded here, so that `compare` does not pay for pydantic."""
