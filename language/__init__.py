"""All that is known of particular languages. Other packages ask here, and name no language."""
