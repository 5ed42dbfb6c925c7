# compare: output
spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
spark.createDataFrame([
    ("1/5/2024", "MM/dd/yyyy"), ("2024-01-05 10:00:00", "yyyy-MM-dd"), ("12/1/2010 8:26", "MM/dd/yy HH:mm"), ("1/5/69", "M/d/yy"),
    ("1/5/24", "MM/dd/yyyy"), ("20240105", "yyyyMMdd"), ("5 january 2024", "dd MMM yyyy"), (" 2024- 1-05", "yyyy-MM-dd"),
    ("Mon Jan 08 10:00:00 +0100 2024", "EEE MMM dd HH:mm:ss Z yyyy"), ("Tue Jan 08 2024", "EEE MMM dd yyyy"),
    ("10:00:00.5", "HH:mm:ss.SSS"), ("10:00:00.123456", "HH:mm:ss.SSSSSS"), ("2024-02-30", "yyyy-MM-dd"), ("13/01/2024", "MM/dd/yyyy"),
    ("00:10", "hh:mm"), ("12:10", "hh:mm"), ("01:10 PM", "HH:mm a"), ("01:10 pm", "hh:mm aa"), ("[2024]", "[yyyy]"),
], "text string, pattern string").selectExpr("*", "try_to_timestamp(text, pattern) read").show(truncate=False)
for moment in ["2024-12-30 10:00:00.012345", "2021-01-02"]:
    print(spark.sql(f"SELECT date_format('{moment}', 'YYYY-ww u W F S SSSS MMMMM EEEEE aa y ZZZZ')").first()[0])
print(spark.read.csv(sc.parallelize(["2024-01-05,2024-01-05 10:00:00,2024-01-05T10:00:00.000Z"]), inferSchema=True).dtypes)
