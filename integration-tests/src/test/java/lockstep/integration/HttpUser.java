package lockstep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jsoup.Connection.KeyVal;
import org.jsoup.nodes.FormElement;

/** An HTTP client that sends requests round-robin, and drops a server after an I/O error. */
final class HttpUser implements AutoCloseable {
  static final class ServerUnavailableException extends IOException {
    ServerUnavailableException(IOException cause) {
      super(cause);
    }
  }

  final String name;

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final List<ApplicationServer> serverQueue;

  HttpUser(String name, List<ApplicationServer> servers) {
    this.name = name;
    serverQueue = new ArrayList<>(servers);
  }

  static Map<String, String> getFormFields(FormElement form) {
    return form.formData().stream().collect(toMap(KeyVal::key, KeyVal::value));
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return sendRequest(path, HttpRequest.newBuilder());
  }

  HttpResponse<String> post(String path, Map<String, String> fields)
      throws IOException, InterruptedException {
    String body =
        fields.entrySet().stream()
            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(joining("&"));
    return sendRequest(
        path,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  @Override
  public void close() {
    client.close();
  }

  private HttpResponse<String> sendRequest(String path, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    ApplicationServer server = serverQueue.removeFirst();
    try {
      request.uri(server.address().resolve("as/" + name + path));
      HttpResponse<String> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofString());
      serverQueue.add(server);
      return response;
    } catch (IOException e) {
      throw serverQueue.isEmpty() ? e : new ServerUnavailableException(e);
    }
  }
}
