"""The further scores that join the channel and the source model, and the networks over them."""
