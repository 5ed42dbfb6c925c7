# compare: output
# textFile fails on a folder inside its input, and wholeTextFiles passes it over.
import os
import tempfile

folder = tempfile.mkdtemp()
os.mkdir(f"{folder}/inner")
for name in ["outer.txt", "inner/deep.txt"]:
    with open(f"{folder}/{name}", "w") as file:
        file.write(name)
print(sc.wholeTextFiles(folder).values().collect())
try:
    sc.textFile(folder).count()
except Exception as error:
    print(str(error).splitlines()[1].replace(folder, ""))
