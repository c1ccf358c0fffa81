use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn copy(job: u64, buffer: &mut u64) -> Result<()> {
    *buffer = job;
    Ok(())
}

fn collect(
    threads: usize,
    jobs: impl Iterator<Item = Result<u64>> + Send,
    work: impl Fn(u64, &mut u64) -> Result<()> + Sync,
) -> (Vec<u64>, Result<()>) {
    let mut seen = Vec::new();
    let result = Pipeline::new(threads).run(jobs, work, |buffer| {
        seen.push(*buffer);
        Ok(())
    });
    (seen, result)
}

#[test]
fn results_keep_their_order() {
    for (threads, jobs) in [(1, 500), (2, 0), (3, 1), (8, 2000)] {
        let (seen, result) = collect(threads, (0..jobs).map(Ok), copy);
        result.unwrap();
        assert_eq!(seen, Vec::from_iter(0..jobs));
    }
}

#[test]
fn the_earliest_error_wins_after_all_earlier_results() {
    let jobs = (0..).map(|n| if n == 42 { Err(anyhow!("read")) } else { Ok(n) });
    let (seen, result) = collect(4, jobs.clone(), copy);
    assert_eq!(seen, Vec::from_iter(0..42));
    assert_eq!(result.unwrap_err().to_string(), "read");

    let (seen, result) = collect(4, jobs, |job, buffer| {
        ensure!(job < 40, "job {job}");
        copy(job, buffer)
    });
    assert_eq!(seen, Vec::from_iter(0..40));
    assert_eq!(result.unwrap_err().to_string(), "job 40");
}

#[test]
fn a_failing_sink_stops_endless_jobs_within_the_window() {
    let taken = AtomicU64::new(0);
    let jobs = std::iter::repeat_with(|| Ok(taken.fetch_add(1, Ordering::Relaxed)));
    let result = Pipeline::new(2)
        .lookahead(8)
        .run(jobs, copy, |_| Err(anyhow!("disk full")));
    assert_eq!(result.unwrap_err().to_string(), "disk full");
    assert!(taken.into_inner() <= 2 * 8 + 1);
}

#[test]
fn others_work_on_behind_a_slow_job() {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    let (seen, result) = collect(2, (0..100).map(Ok), |job, buffer| {
        match job {
            0 => released.lock().unwrap().recv_timeout(PATIENCE)?,
            60 => release.send(())?,
            _ => {}
        }
        copy(job, buffer)
    });
    result.unwrap();
    assert_eq!(seen.len(), 100);
}

#[test]
fn a_result_is_sunk_while_the_source_waits_for_input() {
    let (ask, asked) = mpsc::channel();
    ask.send(0).unwrap();
    let jobs = (0..5).map(move |_| Ok(asked.recv_timeout(PATIENCE)?));
    let mut last = 0;
    let sink = |buffer: &mut u64| {
        last = *buffer;
        Ok(ask.send(last + 1)?)
    };
    Pipeline::new(2).run(jobs, copy, sink).unwrap();
    assert_eq!(last, 4);
}

#[test]
#[should_panic(expected = "a bug")]
fn a_worker_panic_reaches_the_caller() {
    let _ = collect(3, (0..).map(Ok), |job, buffer| {
        assert!(job != 7, "a bug");
        copy(job, buffer)
    });
}

#[test]
fn chunks_reach_the_end_of_u64() {
    let end = u64::MAX;
    let cut: Vec<_> = chunks(end - 5..end, 3).collect();
    assert_eq!(cut, [end - 5..end - 2, end - 2..end]);
}
