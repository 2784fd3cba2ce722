package lockstep.stage;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Iterator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Sends the HTTP requests that the lecture page would send. */
record LectureHttpClient(URI baseUri) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  Document getDocument(String path) throws IOException, InterruptedException {
    return Jsoup.parse(HTTP.send(createRequest(path).build(), BodyHandlers.ofString()).body());
  }

  HttpResponse<String> sendPost(String path, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = createRequest(path).POST(BodyPublishers.noBody());
    return HTTP.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        BodyHandlers.ofString());
  }

  /**
   * Fetches {@code path} after each server-sent event, until the fragment satisfies {@code
   * condition}.
   */
  Document waitUntil(String path, Predicate<Document> condition)
      throws IOException, InterruptedException {
    try (Stream<String> lines =
        HTTP.send(createRequest("/stage/events").build(), BodyHandlers.ofLines()).body()) {
      Iterator<String> events = lines.filter(line -> line.startsWith("data:")).iterator();
      Document fragment = getDocument(path);
      while (!condition.test(fragment)) {
        events.next();
        fragment = getDocument(path);
      }
      return fragment;
    }
  }

  private HttpRequest.Builder createRequest(String path) {
    return HttpRequest.newBuilder(baseUri.resolve(path));
  }
}
