// AES-128 encryption, folded to one 32-bit column a cycle, after de la Piedra, Braeken and Touhafi (2013).
//
// A round takes 6 cycles: four columns, and the latencies of the state memory and of the S-boxes. A block is 5 cycles
// to read the input and add the first round key, then ten rounds. The key schedule takes 11 x (1 + 4) cycles.
// Byte n of a word is row n of its column.
module aes_folded (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        expand_i,        // each starts an operation, when idle or with last_o
    input  logic        encrypt_i,
    output logic        busy_o,
    output logic        last_o,          // the operation's last cycle
    output logic        first_round_o,
    output logic        fetch_o,         // column fetch_column_o of the input or result passes in the next cycle
    output logic [ 1:0] fetch_column_o,
    output logic [ 1:0] column_o,
    output logic        load_o,          // word_i is taken as column column_o of the block or the key
    input  logic [31:0] word_i,
    output logic        result_valid_o,  // result_o is column column_o of the ciphertext
    output logic [31:0] result_o
);
  typedef enum logic [1:0] {Idle, Expand, Encrypt} mode_e;

  mode_e mode_q;
  logic [3:0] round_q;
  logic [2:0] step_q;
  logic [7:0] rcon_q;
  logic [31:0] key_word_q, previous_key_word_q;
  (* no_rw_check *) logic [31:0] round_keys[44];

  logic last_round, fetching, writing;
  logic [31:0] shifted, sbox_in, substituted, new_column, new_key_word;

  assign busy_o = mode_q != Idle;
  assign first_round_o = round_q == 4'd0;
  assign last_round = round_q == 4'd10;
  assign last_o = busy_o && last_round && step_q == 3'd5;
  assign fetching = busy_o && step_q != 3'd0 && step_q != 3'd5;
  assign writing = busy_o && step_q >= 3'd2;
  assign fetch_o = fetching && (first_round_o || last_round);
  assign fetch_column_o = step_q[1:0] - 2'd1;
  assign column_o = step_q[1:0] - 2'd2;
  assign load_o = writing && first_round_o;
  assign result_valid_o = writing && last_round && mode_q == Encrypt;

  // Each row has a memory of two banks: a round reads one, skewed as ShiftRows asks, and writes the other.
  for (genvar row = 0; row < 4; row++) begin : g_row
    localparam logic [1:0] Skew = row;
    logic [7:0] state[8];
    logic [7:0] byte_q;
    logic [1:0] source;

    assign source = step_q[1:0] + Skew;
    always_ff @(posedge clk_i) begin
      if (mode_q == Encrypt && !step_q[2]) byte_q <= state[{!round_q[0], source}];
      if (mode_q == Encrypt && writing) state[{round_q[0], column_o}] <= new_column[8*row+:8];
    end
    assign shifted[8*row+:8] = byte_q;

    aes_sbox u_sbox (.clk_i, .enable_i(fetching), .in_i(sbox_in[8*row+:8]), .out_o(substituted[8*row+:8]));
  end

  assign sbox_in = mode_q == Expand ? {previous_key_word_q[7:0], previous_key_word_q[31:8]} : shifted;
  assign result_o = substituted ^ key_word_q;
  assign new_column = (first_round_o ? word_i : aes_pkg::mix_column(substituted)) ^ key_word_q;
  assign new_key_word = first_round_o ? word_i :
      key_word_q ^ (column_o == 2'd0 ? substituted ^ {24'd0, rcon_q} : previous_key_word_q);

  logic [3:0] key_round;
  assign key_round = mode_q == Expand && !first_round_o ? round_q - 4'd1 : round_q;

  always_ff @(posedge clk_i) begin
    if (fetching) key_word_q <= round_keys[{key_round, fetch_column_o}];
    if (mode_q == Expand && writing) begin
      round_keys[{round_q, column_o}] <= new_key_word;
      previous_key_word_q <= new_key_word;
    end
  end

  always_ff @(posedge clk_i) begin
    if (busy_o) step_q <= step_q + 3'd1;
    if (busy_o && step_q == 3'd5) begin
      round_q <= round_q + 4'd1;
      step_q  <= mode_q == Expand ? 3'd1 : 3'd0;
      if (mode_q == Expand) rcon_q <= first_round_o ? 8'h01 : aes_pkg::twice(rcon_q);
    end
    if (last_o) mode_q <= Idle;
    if (expand_i || encrypt_i) begin
      mode_q  <= expand_i ? Expand : Encrypt;
      round_q <= 4'd0;
      step_q  <= 3'd1;
    end
    if (!rst_ni) mode_q <= Idle;
  end
endmodule
