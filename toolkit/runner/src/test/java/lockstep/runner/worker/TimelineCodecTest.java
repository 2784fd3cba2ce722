package lockstep.runner.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.runner.process.WorkerMessage;
import org.junit.jupiter.api.Test;

class TimelineCodecTest {
  @Test
  void transfersEveryFieldOfEveryEventInOrder() {
    Timeline timeline = createTimeline(12, "1 row");

    assertThat(transferTimeline(timeline)).isEqualTo(timeline);
  }

  @Test
  void boundsEventCountAndTextLength() {
    List<Event> events = transferTimeline(createTimeline(2_000, "x\0".repeat(5_000))).events();

    assertThat(events).hasSize(501);
    assertThat(events.get(250).text()).isEqualTo("1500 events are omitted");
    assertThat(events.getLast().number()).isEqualTo(2_000);
    assertThat(events.getLast().outcome()).hasSizeLessThan(1_100).endsWith("[truncated]");
    assertThat(events.getLast().source()).isEqualTo("Till.java:7");
  }

  private static Timeline createTimeline(int eventCount, String outcome) {
    return new Timeline(
        List.of("Alice", "Bob"),
        IntStream.rangeClosed(1, eventCount)
            .mapToObj(
                number ->
                    new Event(
                        number % 2, number, Timeline.Kind.STEP, "COMMIT", outcome, "Till.java:7"))
            .toList());
  }

  private static Timeline transferTimeline(Timeline timeline) {
    return TimelineCodec.findTimeline(
            TimelineCodec.putTimeline(new WorkerMessage("failed"), timeline))
        .orElseThrow();
  }
}
