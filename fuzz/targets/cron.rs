//! An expression that is accepted has occurrences, in order, and no gap hides one. The input is `TIME ZONE EXPRESSION`.

#![no_main]

use scheduler_fuzz::timer::{Cron, SECOND, Zone, check, limits::LAST_TIME};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [time, zone, expression] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { return };
    let Ok(time) = check::time(time.parse().unwrap_or(0i64).saturating_mul(SECOND)) else { return };
    let Ok(cron) = Cron::parse(expression, Zone::Named(zone.into())) else { return };
    assert_eq!(Cron::parse(&cron.expression, cron.zone.clone()).as_ref(), Ok(&cron));
    assert!(cron.after(0).next().is_some());
    let mut last = time;
    for next in cron.after(time).take(3) {
        assert!(last < next && next <= LAST_TIME);
        assert_eq!(cron.after(last.midpoint(next - 1)).next(), Some(next));
        last = next;
    }
});
