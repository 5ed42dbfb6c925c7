"""The bridge to the JVM. Only its exception is of use here."""
