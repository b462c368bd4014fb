// Bundles the package into one file, which a page can import with no bundler of its own.
export default {
  build: {
    lib: { entry: "lib/pipsmith.ts", formats: ["es"], fileName: "pipsmith" },
    minify: false,
    rolldownOptions: {
      output: { banner: "/*! pipsmith, MIT or Apache-2.0. It includes lzma-rust2, Apache-2.0. */" },
    },
  },
};
