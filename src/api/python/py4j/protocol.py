"""The exception that carries an error of the JVM."""

from _runtime import JavaError

Py4JJavaError = JavaError
Py4JError = JavaError
