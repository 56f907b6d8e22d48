"""Changes to the shape of code, each written once for all languages. They keep its meaning, or raise CommandError."""
