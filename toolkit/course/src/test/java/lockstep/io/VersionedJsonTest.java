package lockstep.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionedJsonTest {
  public record SampleDocument(
      int format,
      @JsonProperty("id") String studentId,
      int points,
      @JsonInclude(JsonInclude.Include.NON_NULL) String comment) {

    public boolean isPassed() {
      return points > 0;
    }

    public List<String> getIds() {
      return List.of(studentId);
    }
  }

  private Path file;

  @BeforeEach
  void resolveFile(@TempDir Path directory) {
    file = directory.resolve("record.json");
  }

  @Test
  void writesOnlyRecordComponentsInAsciiAndReadsThemBack() throws IOException {
    SampleDocument document = new SampleDocument(FormatVersion.CURRENT, "Zoë", 3, "late");

    VersionedJson.write(file, document);

    assertThat(Files.readString(file))
        .isEqualToIgnoringWhitespace(
            "{\"format\":1, \"id\":\"Zo\\u00EB\", \"points\":3, \"comment\":\"late\"}");
    assertThat(VersionedJson.readIfExists(file, SampleDocument.class)).contains(document);
  }

  @Test
  void keyAnnotatedWithJsonIncludeIsOptional() throws IOException {
    Files.writeString(file, "{\"format\":1, \"id\":\"ada\", \"points\":3}");

    assertThat(VersionedJson.read(file, SampleDocument.class))
        .isEqualTo(new SampleDocument(1, "ada", 3, null));
  }

  @Test
  void missingFileIsEmpty() throws IOException {
    assertThat(VersionedJson.readIfExists(file, SampleDocument.class)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                                            | no integer key 'format'
      {"format":1, "id":                            | end-of-input
      {"format":1, "id":"a", "points":3} {}         | Trailing token
      {"id":"a", "points":3}                        | no integer key 'format'
      {"format":2, "student":"a"}                   | written by a later release
      {"format":1, "points":3}                      | property 'id'
      {"format":1, "id":"a"}                        | property 'points'
      {"format":1, "id":"a", "points":null}         | null
      {"format":1, "id":"a", "points":"many"}       | "many"
      {"format":1, "id":"a", "points":3, "bonus":1} | "bonus"
      """)
  void unreadableFileIsAnErrorThatNamesFileAndCause(String json, String cause) throws IOException {
    Files.writeString(file, json);

    assertThatThrownBy(() -> VersionedJson.readIfExists(file, SampleDocument.class))
        .isInstanceOf(LockstepException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
