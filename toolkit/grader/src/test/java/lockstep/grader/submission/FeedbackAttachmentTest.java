package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedbackAttachmentTest {
  private static final byte[] PAGE =
      """
      <html><head><style>p {}</style></head><body><h1>7 of
         9</h1><p>List&lt;String&gt; for <b>José</b></p><pre>a
        b</pre><table><tr><td>Alice</td><td>commit</td></tr></table></body></html>
      """
          .getBytes(UTF_8);

  @ParameterizedTest
  @CsvSource({
    "a_1_900_feedback.zip, zip",
    "a_1_900_feedback.tar, tar",
    "a_1_900_feedback.tar.gz, tar"
  })
  void archiveContainsThePage(String uploadPath, String format) throws IOException {
    InputStream bytes = new ByteArrayInputStream(FeedbackAttachment.encode(uploadPath, PAGE));
    try (ArchiveInputStream<?> archive =
        new ArchiveStreamFactory()
            .createArchiveInputStream(
                format, uploadPath.endsWith("gz") ? new GZIPInputStream(bytes) : bytes)) {
      assertThat(archive.getNextEntry().getName()).isEqualTo("feedback.html");
      assertThat(archive.readAllBytes()).isEqualTo(PAGE);
    }
  }

  @Test
  void javaFileContainsTheTextAsComments() throws IOException {
    assertThat(new String(FeedbackAttachment.encode("a_1_900_feedback.java", PAGE), UTF_8))
        .isEqualTo("// 7 of 9\n// List<String> for José\n// a\n//   b\n// Alice | commit\n");
    assertThat(FeedbackAttachment.encode("a_1_900_feedback.html", PAGE)).isEqualTo(PAGE);
  }
}
