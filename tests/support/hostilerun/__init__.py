"""The hostile run: an agent that was taken over, with a responder's token, judged from the tenants' logs."""
