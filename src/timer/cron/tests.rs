use super::*;
use proptest::prelude::*;

fn cron(expression: &str, zone: &str) -> Result<Cron, String> {
    Cron::parse(expression, Zone::Named(zone.into()))
}

fn time(text: &str) -> Time {
    text.parse::<Timestamp>().unwrap().as_microsecond()
}

#[track_caller]
fn assert_next(expression: &str, zone: &str, after: &str, expected: &[&str]) {
    let found: Vec<_> = cron(expression, zone).unwrap().after(time(after)).take(expected.len()).collect();
    let shown: Vec<_> = found.iter().map(|time| crate::timer::format_time(*time)).collect();
    assert!(found.into_iter().eq(expected.iter().map(|text| time(text))), "{expression} after {after}: {shown:?}");
}

/// The days that match from 1 May 2027, a Saturday, as `month-day`.
fn days(fields: &str, count: usize) -> String {
    let times = cron(&format!("0 0 {fields}"), "UTC").unwrap().after(time("2027-04-30T12:00Z")).take(count);
    times.map(|time| timestamp(time / SECOND).strftime("%-m-%-d").to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn case_and_spacing_make_no_other_expression() {
    assert_eq!(cron(" 0\t9  * jan\u{a0}mon-Fri\r\n", "UTC"), cron("0 9 * JAN MON-FRI", "UTC"));
    assert_eq!(cron("@Daily ", "UTC").unwrap().expression, "@daily");
}

#[test]
fn seconds_come_first_and_occurrences_are_strictly_later() {
    assert_next("*/20 * * * * *", "UTC", "2027-01-01T00:00:20Z", &["2027-01-01T00:00:40Z", "2027-01-01T00:01Z"]);
    assert_next("* * * * * *", "UTC", "2027-01-01T00:00:00.999999Z", &["2027-01-01T00:00:01Z"]);
    assert_next("* * * * * *", "UTC", "1969-12-31T23:59:58.5Z", &["1969-12-31T23:59:59Z"]);
    assert_next("5/25 */24 * * *", "UTC", "2027-01-01T00:05Z", &["2027-01-01T00:30Z", "2027-01-01T00:55Z"]);
}

#[test]
fn either_restricted_day_field_may_match_unless_a_plus_asks_for_both() {
    assert_eq!(days("4 * MON", 3), "5-3 5-4 5-10");
    assert_eq!(days("*/10 * MON", 4), "5-1 5-3 5-10 5-11");
    assert_eq!(days("*,4 * MON", 2), "5-1 5-2");
    assert_eq!(days("? * MON", 2), "5-3 5-10");
    assert_eq!(days("*/2 * +MON", 3), "5-3 5-17 5-31");
}

#[test]
fn sunday_is_0_or_7_at_either_end_of_a_range() {
    for weekend in ["6-0", "6-7", "SAT-SUN", "0,6"] {
        assert_eq!(days(&format!("* * {weekend}"), 3), "5-1 5-2 5-8", "{weekend}");
    }
    for sunday in ["0", "7", "0-0", "7-7", "7-0", "SUN-SUN"] {
        assert_eq!(days(&format!("* * {sunday}"), 2), "5-2 5-9", "{sunday}");
    }
    assert_eq!(days("* * 7-1", 3), "5-2 5-3 5-9");
    assert_eq!(days("* * 0-7", 3), "5-1 5-2 5-3");
    assert_eq!(days("* * 3-0/2", 3), "5-2 5-5 5-7");
}

#[test]
fn last_nearest_and_nth_days() {
    assert_eq!(days("L * *", 2), "5-31 6-30");
    assert_eq!(days("LW * *", 3), "5-31 6-30 7-30");
    assert_eq!(days("1W,15W * *", 2), "5-3 5-14");
    assert_eq!(days("31W * *", 4), "5-31 7-30 8-31 10-29");
    assert_eq!(days("* * FRIL,7#2", 3), "5-9 5-28 6-13");
}

#[test]
fn a_refusal_names_its_cause() {
    for (expression, cause) in [
        ("0 22-2 * * *", "invalid hour \"22-2\": a range cannot wrap around; write 22-23,0-2"),
        ("0 0 * * fri-mon", "write FRI-SAT,SUN-MON"),
        ("0 0 * DEC-JAN *", "write DEC,JAN"),
        ("*/0 * * * *", "a step must be from 1 to 60"),
        ("*/-5 * * * *", "a step must be from 1 to 60"),
        ("0 */25 * * *", "a step must be from 1 to 24"),
        ("+5 * * * *", "\"+5\" is not from 0 to 59"),
        ("0 0 * * MONDAY", "from 0 to 7 or from SUN to SAT"),
        ("1,,2 * * * *", "a value is missing"),
        ("0 0 ? * ?", "both day fields"),
        ("0 ? * * *", "may only stand alone"),
        ("0 0 * * 1#6", "1 to 5"),
        ("0 0 * * L", "must follow a day"),
        ("@reboot", "not a time"),
        ("@often", "unknown nickname"),
        ("0 0 0 * * * 2030", "no year field"),
        (" ", "must not be empty"),
        ("0 0 31 4,6 *", "never matches"),
        ("0 0 1 * +MON#2", "never matches"),
        ("* 2 * 3 SUN#2", "skips all of its times"),
        (&"1,".repeat(600), "longer than"),
    ] {
        let error = cron(expression, "America/New_York").unwrap_err();
        assert!(error.contains(cause), "{expression}: {error}");
    }
    assert!(cron("@daily", "Mars/Olympus").unwrap_err().contains("unknown time zone"));
}

#[test]
fn a_fixed_time_runs_once_over_both_clock_changes() {
    let zone = "America/New_York";
    assert_next("30 7 * * *", zone, "2027-03-13T12:00-05", &["2027-03-14T07:30-04"]);
    assert_next("0,30 2 * * *", zone, "2027-03-13T12:00-05", &["2027-03-14T03:00-04", "2027-03-15T02:00-04"]);
    assert_next("0 1 * * *", zone, "2027-11-06T12:00-04", &["2027-11-07T01:00-04", "2027-11-08T01:00-05"]);
    assert_next("30 1 * * *", zone, "2027-11-07T01:10-05", &["2027-11-08T01:30-05"]);
}

#[test]
fn other_expressions_skip_the_gap_and_run_in_both_passes() {
    let zone = "America/New_York";
    assert_next("*/30 2 * * *", zone, "2027-03-13T12:00-05", &["2027-03-15T02:00-04"]);
    assert_next("*/40 1 * * *", zone, "2027-11-07T01:10-04", &["2027-11-07T01:40-04", "2027-11-07T01:00-05"]);
}

#[test]
fn it_reaches_rare_and_distant_days_and_ends_with_the_year_9999() {
    assert_next("* 0 29 2 +SUN", "Europe/Berlin", "2088-03-01T00:00Z", &["2128-02-29T00:00+01"]);
    assert_next("0 12 1 7 *", "Europe/Berlin", "8000-01-01T00:00Z", &["8000-07-01T12:00+02"]);
    for expression in ["0 0 * * *", "0 */24 * * *"] {
        let daily = cron(expression, "America/New_York").unwrap();
        assert_eq!(daily.after(LAST_TIME - 3 * crate::timer::DAY).count(), 3);
        assert_eq!(daily.after(Time::MAX).next(), None);
        assert!(daily.after(Time::MIN).next().is_some());
    }
}

/// Watches the clock minute by minute around a change, as a cron daemon would.
#[test]
fn odd_zones_agree_with_a_clock_watcher() {
    let changes = [
        ("Australia/Lord_Howe", "2027-04-03T15:00Z"),
        ("Australia/Lord_Howe", "2027-10-02T15:30Z"),
        ("America/Sao_Paulo", "2017-10-15T03:00Z"),
        ("America/Sao_Paulo", "2018-02-18T02:00Z"),
        ("Pacific/Apia", "2011-12-30T10:00Z"),
        ("Antarctica/Troll", "2027-10-31T01:00Z"),
        ("Pacific/Chatham", "2027-09-25T14:00Z"),
        ("America/Havana", "2027-11-07T05:00Z"),
    ];
    type Matches = fn(i64, i64) -> bool;
    let expressions: [(&str, bool, Matches); 6] = [
        ("0 0 * * *", true, |minute, hour| (minute, hour) == (0, 0)),
        ("15,45 0-3,23 * * *", true, |minute, hour| minute % 30 == 15 && !(4..23).contains(&hour)),
        ("0-59/10 2 * * *", true, |minute, hour| minute % 10 == 0 && hour == 2),
        ("*/10 0-2,23 * * *", false, |minute, hour| minute % 10 == 0 && !(3..23).contains(&hour)),
        ("45 * * * *", false, |minute, _| minute == 45),
        ("0 */2 * * *", false, |minute, hour| minute == 0 && hour % 2 == 0),
    ];
    for (zone, change) in changes {
        let (rules, change) = (TimeZone::get(zone).unwrap(), time(change) / SECOND / 60);
        let reading = |minute: i64| minute + i64::from(rules.to_offset(timestamp(minute * 60)).seconds()) / 60;
        assert_ne!(reading(change), reading(change - 1) + 1, "{zone} does not change then");
        for (expression, is_fixed, matches) in expressions {
            let mut highest = reading(change - 1501);
            let watched = (change - 1500..change + 4500).filter(|minute| {
                let mut passed = if is_fixed { highest + 1 } else { reading(*minute) }..=reading(*minute);
                highest = highest.max(reading(*minute));
                passed.any(|shown| matches(shown % 60, shown / 60 % 24))
            });
            let watched: Vec<Time> = watched.map(|minute| minute * 60 * SECOND).collect();
            let cron = cron(expression, zone).unwrap();
            for from in
                (change - 1500..change + 300).step_by(15).flat_map(|at| [at * 60 * SECOND - 1, at * 60 * SECOND])
            {
                let expected = watched.iter().copied().find(|time| *time > from);
                assert_eq!(cron.after(from).next(), expected, "{expression} in {zone} after {from}");
            }
        }
    }
}

/// `CRON_CASES` may name a file of further cases, one JSON object a line.
#[test]
fn listed_cases_pass() {
    let own = r#"{"expr": "@hourly", "tz": "Asia/Kathmandu", "after": "2027-01-01T00:00Z", "next": ["2027-01-01T00:15Z"]}
        {"expr": "*/60 */24 */31 */12 */7", "valid": true}
        {"expr": "* * * * */8", "valid": false}"#;
    let further = std::env::var_os("CRON_CASES").map(|path| std::fs::read_to_string(path).unwrap());
    for line in own.lines().chain(further.iter().flat_map(|text| text.lines())) {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |name: &str| case[name].as_str().unwrap();
        match case["next"].as_array() {
            Some(next) => {
                let next: Vec<_> = next.iter().map(|time| time.as_str().unwrap()).collect();
                assert_next(text("expr"), text("tz"), text("after"), &next);
            }
            None => assert_eq!(cron(text("expr"), "UTC").is_ok(), case["valid"] == true, "{line}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_is_refused_or_gives_rising_times(
        expression in r"((\*|[1-7]|[1-3]-[3-7]|\*/[1-7]|[-*/,#?+LWé0-9]{1,4}) ){5,6}",
        from in 0..LAST_TIME / 2,
    ) {
        if let Ok(cron) = cron(&expression, "Australia/Lord_Howe") {
            let times: Vec<_> = std::iter::once(from).chain(cron.after(from).take(3)).collect();
            prop_assert!(times.len() == 4 && times.is_sorted_by(|earlier, later| earlier < later));
        }
    }
}
