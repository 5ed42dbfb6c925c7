# compare: output


def show(*questions):
    for question in questions:
        try:
            print(repr(question()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import time
from datetime import date, datetime, timedelta, timezone

moment = datetime.strptime("01/Jul/1995:23:05:09 -0400", "%d/%b/%Y:%H:%M:%S %z")
print(moment, repr(moment), moment.timestamp(), moment.astimezone(timezone.utc), moment.date(), moment.time(), moment.weekday(), moment.isocalendar())
print(moment.strftime("%Y-%m-%d %I:%M %p %a %A %b %B %j %y %U %W %z %Z %% %-d"), f"{moment:%H:%M}", moment.replace(tzinfo=None, day=2).isoformat(), moment.ctime())
day = date(2024, 2, 28)
print([day + timedelta(2), day - date(2023, 12, 31), day.replace(month=3), date.fromisoformat("2021-01-03").isocalendar()[:2]], day, day.toordinal(), day < date.max)
print(all(date.fromordinal(n).toordinal() == n for n in range(1, 3652059, 9973)), date.fromordinal(730179), date.fromordinal(730180), date.min)
span = datetime(2024, 3, 1, 12) - datetime.fromisoformat("2024-02-28T13:30:00.250")
print(span, repr(span), span.total_seconds(), -span, span * 2, span / 3, span // timedelta(hours=1), timedelta(weeks=1.5, milliseconds=1), timedelta(), max(span, timedelta(1)))
print(datetime.fromtimestamp(1700000000.5, timezone.utc), datetime.utcfromtimestamp(0), datetime.strptime("3/7/21 1:02 pm", "%m/%d/%y %I:%M %p"), {day: 1}[date(2024, 2, 28)])
print(time.strftime("%F %T", time.gmtime(86400)), time.strptime("2020-12-31", "%Y-%m-%d"), time.time() > 1e9)
show(lambda: date(2023, 2, 29), lambda: date("2023", 1, 1), lambda: datetime.strptime("2023-13-01", "%Y-%m-%d"), lambda: datetime.strptime("2023-01-01 x", "%Y-%m-%d"))
show(lambda: moment < datetime(2000, 1, 1), lambda: date.fromisoformat("1/2/2024"), lambda: datetime(2024, 1, 1, 24), lambda: type(day))
print(sc.parallelize([day, day + timedelta(1), day], 2).map(lambda it: (it, 1)).reduceByKey(lambda a, b: a + b).sortByKey().collect())
