"""Pure decisions: triage, what to draw next, arbitration and grading. No service is imported here."""
