// Walking over text that is not ASCII, by position.
val n = 10000
val text = "aé数" * n
println((0 until text.length).count(i => text.charAt(i) == 'é' && text.substring(i, i + 1) == "é"))
