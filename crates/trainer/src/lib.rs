//! Learns the password model from lists of leaked passwords and words.
