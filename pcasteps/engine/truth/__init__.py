"""The true answers and the exact structure of a problem. No working is shown here."""
