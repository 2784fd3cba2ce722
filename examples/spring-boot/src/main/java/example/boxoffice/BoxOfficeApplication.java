package example.boxoffice;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The configuration that {@code @SpringBootTest} finds. */
@SpringBootApplication
public class BoxOfficeApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(BoxOfficeApplication.class, arguments);
  }
}
