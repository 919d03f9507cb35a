"""Train, translate, learn and forget: the one place that joins the parts."""
