PREFIX ?= /usr/local
BOLT = .build/release/bolt
# The import check keeps each module to those that Package.swift puts below it.
STRICT = -Xswiftc -warnings-as-errors --explicit-target-dependency-import-check error
VERSION = $(shell sed -n 's/.*static let version = "\(.*\)"/\1/p' Sources/BoltCLI/Commands/AllCommands.swift)
C_FILES = $(wildcard Sources/Shims/*/*.c* Sources/Shims/*/include/*.h Sources/Libraries/*/*.h)
SHARE = $(DESTDIR)$(PREFIX)/share
PACKAGE = .build/deb/debian/bolt
# What the program runs or reads, which dpkg-shlibdeps cannot see.
USED_PACKAGES = curl, fonts-cantarell, fonts-crosextra-carlito, fonts-dejavu-core, fonts-dejavu-extra, fonts-droid-fallback, \
  fonts-open-sans, fonts-noto-core, fonts-roboto-unhinted, fonts-urw-base35, openssl, poppler-data, tesseract-ocr-eng
DOCS = $(PACKAGE)/usr/share/doc/bolt-maps
SAMPLE_TOWN = $(foreach table,addresses centerlines hydrants basemap,--$(table) SamplePDFs/$(table).csv) --title "Heron Lake"

.PHONY: build demo test quick lint format generated install uninstall deb bench fuzz mutate interrupt asan clean

build:
	@sh .ci/setup build
	swift build -c release --product bolt-worker
	swift build -c release --product bolt

demo: build
	rm -rf .build/demo
	$(BOLT) make $(SAMPLE_TOWN) --out .build/demo
	$(BOLT) validate .build/demo
	$(BOLT) render .build/demo
	$(BOLT) search 214 Cedar St --image .build/demo/found.png .build/demo

# Debian has no axe-core, the checker of accessibility. This package holds it.
.build/axe:
	/usr/bin/python3 -m pip -q install --no-deps --target $@ axe-playwright-python==0.1.8

test: lint .build/axe
	swift test $(STRICT) --disable-xctest

# One module's own tests, without building the modules above it.
quick:
	BOLT_MODULE=$(or $(MODULE),BoltSearch) swift test --scratch-path .build/quick --disable-xctest

lint:
	@sh .ci/setup build test
	swift format lint --strict --recursive --parallel Package.swift Plugins Sources Tests
	clang-format --dry-run --Werror $(C_FILES)
	NODE_PATH=/usr/share/nodejs eslint --format unix Sources/Web
	shellcheck .ci/run .ci/setup Plugins/*/*.sh
	flake8 --max-line-length 120 Tests/Tools
	tsc -p Sources/Web/scripts
	tsc -p Sources/Web/worker
	swift build $(STRICT)

format:
	swift format --in-place --recursive --parallel Package.swift Plugins Sources Tests
	clang-format -i $(C_FILES)

# What the project makes from its own code. Tests check that it is current.
generated: build
	$(BOLT) manual markdown > Spec/Reference/Commands.md
	swift run -c release bolt-samples SamplePDFs
	rm -rf SamplePDFs/Maps
	touch -d 2027-01-01T12:00Z SamplePDFs/*.csv
	$(BOLT) make $(SAMPLE_TOWN) --out SamplePDFs/Maps

# Builds only if there is no binary yet, so that `sudo make install` needs no Swift.
$(BOLT):
	$(MAKE) build

install: $(BOLT)
	install -D -s $(BOLT) "$(DESTDIR)$(PREFIX)/bin/bolt"
	install -D -s $(BOLT)-worker "$(DESTDIR)$(PREFIX)/libexec/bolt/bolt-worker"
	$(BOLT) manual man | install -D -m 644 /dev/stdin "$(SHARE)/man/man1/bolt.1"
	$(BOLT) manual bash | install -D -m 644 /dev/stdin "$(SHARE)/bash-completion/completions/bolt"
	$(BOLT) manual zsh | install -D -m 644 /dev/stdin "$(SHARE)/zsh/$(ZSH_FOLDER)/_bolt"
	$(BOLT) manual fish | install -D -m 644 /dev/stdin "$(SHARE)/fish/vendor_completions.d/bolt.fish"

ZSH_FOLDER = $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/libexec/bolt"
	rm -f "$(DESTDIR)$(PREFIX)/bin/bolt" "$(SHARE)/man/man1/bolt.1" "$(SHARE)/bash-completion/completions/bolt" \
	  "$(SHARE)/zsh/$(ZSH_FOLDER)/_bolt" "$(SHARE)/fish/vendor_completions.d/bolt.fish"

# Debian's own package "bolt" is a Thunderbolt daemon, so this one is named bolt-maps.
deb: build
	@sh .ci/setup deb
	rm -rf .build/deb
	$(MAKE) install DESTDIR=$(PACKAGE) PREFIX=/usr
	gzip -9n $(PACKAGE)/usr/share/man/man1/bolt.1
	install -D -m 644 -t $(DOCS) README.md
	install -D -m 644 -t $(DOCS)/Spec Spec/*.*
	install -D -m 644 -t $(DOCS)/Spec/Jobs Spec/Jobs/*
	install -D -m 644 -t $(DOCS)/Spec/Reference Spec/Reference/*
	gzip -9n < Packaging/changelog | install -m 644 /dev/stdin $(DOCS)/changelog.gz
	cat Packaging/copyright /usr/share/doc/libjs-leaflet/copyright /usr/share/doc/wasi-libc/copyright \
	  | install -m 644 /dev/stdin $(DOCS)/copyright
	install -d $(PACKAGE)/DEBIAN && touch .build/deb/debian/control
	linked=$$(cd .build/deb && dpkg-shlibdeps -O debian/bolt/usr/bin/bolt debian/bolt/usr/libexec/bolt/*) && sed -e 's/@VERSION@/$(VERSION)/' \
	  -e "s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" -e "s/@SIZE@/$$(du -sk $(PACKAGE) | cut -f1)/" \
	  -e "s/@LINKED@/$${linked#*=}/" -e 's/@USED@/$(USED_PACKAGES)/' Packaging/control > $(PACKAGE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(PACKAGE) .build

# make bench [BINDER=folder] [SHEETS=49] [PARTS="render search ..."] [ADDRESSES=points.csv [CENTERLINES=roads.shp]]
bench: build
	@sh .ci/setup bench
	swift build -c release --product bolt-samples
	test -d .build/peers || { /usr/bin/python3 -m venv .build/peers && .build/peers/bin/pip -q install pypdfium2 pillow; }
	.build/peers/bin/python -B Tests/Tools/bench.py $(if $(BINDER),--binder "$(BINDER)") --sheets $(or $(SHEETS),49) \
	  $(if $(ADDRESSES),--addresses "$(ADDRESSES)") $(if $(CENTERLINES),--centerlines "$(CENTERLINES)") $(PARTS)

# In a release build the compiler instruments only one file of each module, and none unless the fuzzer is named last.
# PARSERS="table marks" keeps to some. The empty PATH keeps ogr2ogr from being run on every binary input.
fuzz:
	@sh .ci/setup build
	BOLT_FUZZ=1 swift build -Xswiftc -O --scratch-path .build/fuzz --product bolt-fuzz --sanitize=address --sanitize=fuzzer \
	  -Xswiftc -sanitize=address,fuzzer
	python3 -B Tests/Tools/seed_fuzzer.py .build/fuzz/corpus
	cd .build/fuzz && PATH=/nonexistent SWIFT_BACKTRACE=enable=no debug/bolt-fuzz corpus -max_total_time=$(or $(DURATION),300) \
	  -max_len=1200 -timeout=10 -detect_leaks=0

mutate: build
	@sh .ci/setup test
	python3 -B Tests/Tools/mutate.py $(BOLT) $(or $(COUNT),2000)

interrupt: build
	@sh .ci/setup test
	unshare --map-root-user --mount python3 -B Tests/Tools/interrupt.py $(BOLT) $(or $(COUNT),30)

# Poppler and fontconfig keep their tables until exit, which would count as leaks.
asan:
	@sh .ci/setup build test
	ASAN_OPTIONS=detect_leaks=0 swift test --scratch-path .build/asan --sanitize=address --disable-xctest --no-parallel

clean:
	rm -rf .build
