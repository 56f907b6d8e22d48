"""Commands: a grammar turns words into verbs and targets, and each verb is written once for all languages."""
