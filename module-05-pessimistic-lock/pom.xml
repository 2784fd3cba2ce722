<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>module-05-pessimistic-lock</artifactId>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-support</artifactId>
    </dependency>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-checks</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <configuration>
          <packageName>course.pessimistic.jte</packageName>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the lesson's comparison of optimistic and pessimistic locking. -->
    <profile>
      <id>contention</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.2</version>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>course.pessimistic.contention.ContentionBenchmark</mainClass>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
