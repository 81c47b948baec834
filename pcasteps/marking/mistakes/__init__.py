"""The known mistakes, each a stage of the working done wrongly."""
